package dev.padron.migration;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.padron.credentials.Credential;
import dev.padron.credentials.Totp;
import dev.padron.documents.Document;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.Edit;
import dev.padron.documents.Packer;
import dev.padron.documents.Slot;
import dev.padron.documents.View;
import dev.padron.organizations.Memberships;
import dev.padron.organizations.Organizations;
import dev.padron.problem.Code;
import dev.padron.problem.Problem;
import dev.padron.users.Grants;
import dev.padron.users.LoginRecord;
import dev.padron.users.NewUser;
import dev.padron.users.Passwords;
import dev.padron.users.Profiles;
import dev.padron.users.SecondFactors;
import dev.padron.users.Users;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A user to be imported.
 *
 * @param statesPassword false if the record is silent on the password, which an update then leaves alone
 * @param source the digest for the {@link Receipt}
 */
record UserArrival(
        DocumentPath path,
        NewUser user,
        List<String> logins,
        boolean statesPassword,
        Belongings belongings,
        String source)
        implements Arrival {
    UserArrival(NewUser user, List<String> logins, boolean statesPassword, Belongings belongings, String source) {
        this(Users.path(user.id()), user, logins, statesPassword, belongings, source);
    }

    /** All that a profile would claim, the user name first. A control character keeps identities apart from logins. */
    static List<String> logins(ObjectNode profile) {
        List<String> logins =
                new ArrayList<>(Users.LOGINS.values().apply(profile).keySet());
        Users.IDENTITIES.values().apply(profile).keySet().forEach(identity -> logins.add("\n" + identity));
        return logins;
    }

    @Override
    public Slot<Receipt> receipt() {
        return Receipt.PART.in(path);
    }

    @Override
    public boolean isSameAs(Receipt receipt) {
        return source.equals(receipt.source()) && !changesPassword(receipt);
    }

    /** Logins don't count as changes, and nor does the upgrade of a hash. */
    @Override
    public @Nullable String storedState(View view) {
        Document profile = view.get(path);
        return profile == null ? null : state(view, profile, Grants.of(view, path), storedMemberships(view));
    }

    private String state(View view, Document profile, List<String> roles, SortedMap<String, List<String>> memberships) {
        LoginRecord login = Users.loginRecord(view, path);
        return Receipt.digest(new Packer(profile.json().length + 128)
                .flag(login.enabled())
                .integer(login.secrets().passwordChanges())
                .text(login.secrets().secondFactor() ? describe(storedFactor(view)) : null)
                .text(String.join("\n", roles))
                .text(memberships.toString())
                .rest(profile.json())
                .toBytes());
    }

    @Override
    public boolean wasDeleted(View view) {
        return Users.wasDeleted(view, path);
    }

    @Override
    public void requireSameSubject(View view) {
        if (Collections.disjoint(logins, logins(Users.profile(view, path).body()))) {
            throw new Problem(Code.TAKEN, "id is already taken, by a user with other logins");
        }
    }

    @Override
    public Receipt write(Edit edit, String run, @Nullable Receipt earlier) {
        List<String> roles = Placeholders.ofRoles(edit, user.roles());
        Document profile = earlier == null ? Users.create(edit, user.withRoles(roles)) : update(edit, earlier, roles);
        SortedMap<String, List<String>> memberships = belongings.store(edit, path);
        String password = earlier == null || statesPassword ? passwordDigest() : earlier.password();
        return new Receipt(run, source, password, state(edit, profile, roles, memberships));
    }

    private Document update(Edit edit, Receipt earlier, List<String> roles) {
        Profiles.requireWayIn(user.profile());
        // Not Users.replace: which addresses are verified is for the old system to say.
        Document profile = Users.store(edit, path, user.profile());
        Users.setEnabled(edit, path, user.enabled());
        Grants.set(edit, path, roles);
        storedMemberships(edit).keySet().stream()
                .filter(organization -> !belongings.memberships().containsKey(organization))
                .forEach(left -> Memberships.remove(edit, Organizations.path(left), path));
        if (changesPassword(earlier)) {
            Passwords.set(edit, path, user.password());
        }
        Totp factor = user.secondFactor();
        if (factor != null && !describe(factor).equals(describe(storedFactor(edit)))) {
            SecondFactors.set(edit, path, new SecondFactors.Factor(factor, 0, List.of()));
        }
        if (user.lastLogin() != null) {
            noteLogin(edit, user.lastLogin());
        }
        return profile;
    }

    private void noteLogin(Edit edit, Instant time) {
        LoginRecord login = Users.loginRecord(edit, path);
        LoginRecord.Activity known = login.activity();
        if (known.lastLogin() == null || time.isAfter(known.lastLogin())) {
            Instant lastActive = time.isAfter(known.lastActive()) ? time : known.lastActive();
            edit.put(LoginRecord.slot(path), login.withActivity(new LoginRecord.Activity(lastActive, time, null)));
        }
    }

    @Override
    public List<String> claims() {
        List<String> claims = new ArrayList<>(logins);
        claims.add("\t" + user.id());
        return claims;
    }

    private boolean changesPassword(Receipt receipt) {
        return statesPassword && !passwordDigest().equals(receipt.password());
    }

    private String passwordDigest() {
        Credential password = user.password();
        return password == null ? "" : Receipt.digest(password.text().getBytes(UTF_8));
    }

    private SortedMap<String, List<String>> storedMemberships(View view) {
        SortedMap<String, List<String>> roles = new TreeMap<>();
        Memberships.of(view, path, null)
                .forEach(membership -> roles.put(membership.organization(), membership.roles()));
        return roles;
    }

    private @Nullable Totp storedFactor(View view) {
        SecondFactors.Factor factor = SecondFactors.of(view, path);
        return factor == null ? null : factor.totp();
    }

    private static String describe(@Nullable Totp factor) {
        return factor == null ? "" : factor.toJson().toString();
    }
}
