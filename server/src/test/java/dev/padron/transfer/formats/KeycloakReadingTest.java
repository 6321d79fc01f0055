package dev.padron.transfer.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.padron.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeycloakReadingTest {
    private static final String REALM = """
            {"realm": "shop",
             "roles": {"realm": [{"name": "boss", "composites": {"client": {"https://till": ["open"]}}}],
                       "client": {"https://till": [{"name": "open"}]}},
             "groups": [{"id": "g1", "name": "staff", "realmRoles": ["boss"], "subGroups": [{"id": "g2", "name": "night"}]}]}""";

    @TempDir
    Path folder;

    @Test
    void definesRolesAndGroupsBeforeWhatNamesThem() throws IOException {
        Read read = new Read(folder).texts(users("{\"username\": \"ann\", \"groups\": [\"/staff/night\"]}"), REALM);

        assertThat(read.records.get("roles"))
                .extracting(role -> role.get("id").stringValue())
                .containsExactly("https:||till:open", "boss");
        assertThat(read.records.get("organizations").getLast()).isEqualTo(Json.parse("""
                {"id": "g2", "body": {"name": "night", "path": "/staff/night", "parent": "g1"}}"""));
        assertThat(read.onlyUser()).isEqualTo(Json.parse("""
                {"userName": "ann", "enabled": true, "roles": ["boss"],
                 "organizations": [{"id": "g2", "roles": ["boss"]}]}"""));
    }

    @Test
    void readsTheFlatCredentialsOfOldExports() throws IOException {
        Read read = new Read(folder).texts(users("""
                {"username": "ann", "credentials": [
                  {"type": "password", "hashedSaltedValue": "a2V5", "salt": "c2FsdA==", "hashIterations": 20000, "algorithm": "pbkdf2"},
                  {"type": "totp", "hashedSaltedValue": "abcde", "algorithm": "HmacSHA256", "digits": 8, "period": 60}]}"""));

        assertThat(read.onlyUser()).isEqualTo(Json.parse("""
                {"userName": "ann", "enabled": true, "roles": [], "importedHash": "$pbkdf2$i=20000$c2FsdA$a2V5",
                 "secondFactor": {"secret": "MFRGGZDF", "algorithm": "SHA256", "digits": 8, "period": 60}}"""));
    }

    @Test
    void holdsBackUsersWhoWouldLoseAFactorOrAGroup() throws IOException {
        Read read = new Read(folder).texts(users("""
                {"username": "ann", "credentials": [{"type": "webauthn"}]},
                {"username": "bo", "groups": ["/staff"]},
                {"username": "service-account-till", "serviceAccountClientId": "till"}"""));

        assertThat(read.users()).isEmpty();
        assertThat(read.rejects)
                .satisfiesExactly(
                        cause -> assertThat(cause).startsWith("1: the user has a second factor"),
                        cause -> assertThat(cause).startsWith("2: the group /staff is not defined"));
    }

    @Test
    void refusesToMixRealms() {
        assertThatThrownBy(() -> new Read(folder).texts(REALM, REALM.replace("shop", "master")))
                .hasMessageContaining("the realms master and shop");
    }

    private static String users(String users) {
        return "{\"realm\": \"shop\", \"users\": [" + users + "]}";
    }
}
