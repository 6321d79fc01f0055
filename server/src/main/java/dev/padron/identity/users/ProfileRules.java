package dev.padron.identity.users;

import dev.padron.documents.NameValidator;
import dev.padron.documents.filter.FieldPath;
import dev.padron.identity.users.addresses.Address;
import dev.padron.identity.users.addresses.AddressType;
import dev.padron.json.Json;
import dev.padron.json.JsonFields;
import dev.padron.problem.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The rules of a profile's JSON: which fields are logins, and which names it may not use. */
public final class ProfileRules {
    private static final int MAX_IDENTITIES = 100;
    static final List<FieldPath> LOGIN_FIELDS =
            List.of(FieldPath.of("userName"), FieldPath.of("emails"), FieldPath.of("phoneNumbers"));
    static final List<FieldPath> IDENTITY_FIELDS = List.of(FieldPath.of("identities"));

    private static final List<String> EXACTLY_SPELLED_NAMES = Stream.concat(
                    LOGIN_FIELDS.stream(), IDENTITY_FIELDS.stream())
            .map(FieldPath::toString)
            .toList();

    /**
     * Fields that a create request or a read response has next to the profile's own fields, keyed by lower-case name.
     */
    private static final Map<String, String> RESERVED = Stream.of(
                    "id",
                    "password",
                    "passwordHash",
                    "passwordParams",
                    "currentPassword",
                    "mustChangePassword",
                    "importedHash",
                    "secondFactor",
                    "enabled",
                    "roles",
                    "createdAt",
                    "lastLogin",
                    "login",
                    "securityQuestions",
                    "organizations")
            .collect(Collectors.toUnmodifiableMap(name -> name.toLowerCase(Locale.ROOT), name -> name));

    private ProfileRules() {}

    /**
     * Returns the canonical spelling of a reserved field name, matched in any letter case, or null if it isn't
     * reserved.
     */
    public static @Nullable String reservedName(String name) {
        return RESERVED.get(name.toLowerCase(Locale.ROOT));
    }

    /** Maps each of the profile's logins, in folded form, to the path of its field. */
    static Map<String, String> logins(ObjectNode profile) {
        Map<String, String> logins = new LinkedHashMap<>();
        String userName = JsonFields.of(profile).optionalText("userName");
        if (userName != null) {
            logins.put(LoginNames.fold("userName", userName), "userName");
        }
        for (AddressType type : AddressType.values()) {
            for (Address address : Address.of(profile, type)) {
                if (address.isLogin()) {
                    logins.putIfAbsent(address.folded(), address.entry().path("value"));
                }
            }
        }
        return logins;
    }

    /** Maps the normal form of each login to the path of its field, omitting those that equal a folded login. */
    static Map<String, String> loginAliases(ObjectNode profile) {
        Map<String, String> logins = logins(profile);
        Map<String, String> aliases = new LinkedHashMap<>();
        logins.forEach((folded, field) -> aliases.putIfAbsent(LoginNames.normalize(folded), field));
        aliases.keySet().removeAll(logins.keySet());
        return aliases;
    }

    /** Maps each external identity, as {@code provider:subject}, to the path of its field. */
    static Map<String, String> identities(ObjectNode profile) {
        List<JsonFields> entries = JsonFields.of(profile).objects("identities", MAX_IDENTITIES);
        Map<String, String> identities = new LinkedHashMap<>();
        for (JsonFields entry : entries) {
            String provider = NameValidator.requireText(entry, "provider");
            if (provider.contains(":")) {
                throw entry.invalid("provider", "must not hold a colon");
            }
            String subject = NameValidator.requireText(entry, "subject");
            identities.putIfAbsent(provider + ":" + subject, entry.path("subject"));
        }
        return identities;
    }

    /** Checks the field names, and returns the profile to store, with its id first. */
    public static ObjectNode validate(String id, ObjectNode sent) {
        ObjectNode profile = Json.object().put("id", id);
        sent.forEachEntry((name, value) -> {
            if (!name.equals("id")) {
                requireAllowedName(name);
                profile.set(name, value);
            } else if (!value.isString() || !value.stringValue().equals(id)) {
                throw Problem.invalid("id can't be changed");
            }
        });
        return profile;
    }

    /** Whether the profile's user name {@linkplain LoginNames#areSame is the same login} as this one. */
    public static boolean hasUserName(ObjectNode profile, String folded) {
        String userName = JsonFields.of(profile).optionalText("userName");
        return userName != null && LoginNames.areSame(LoginNames.fold("userName", userName), folded);
    }

    static boolean hasLogin(ObjectNode profile) {
        return profile.hasNonNull("userName")
                || !logins(profile).isEmpty()
                || !identities(profile).isEmpty();
    }

    public static void requireLogin(ObjectNode profile) {
        if (!hasLogin(profile)) {
            throw Problem.invalid("a user needs a userName, an email, a verified phone or an identity");
        }
    }

    /**
     * Marks an address as unverified if it replaces a verified one. Such a write has usually just copied the old
     * address's flag.
     */
    static void unverifyReplacements(ObjectNode before, ObjectNode after) {
        for (AddressType type : AddressType.values()) {
            List<Address> old = Address.of(before, type);
            List<Address> now = Address.of(after, type);
            if (old.stream().anyMatch(address -> address.verified() && !isIn(address, now))) {
                now.stream()
                        .filter(address -> address.verified() && !isIn(address, old))
                        .forEach(address -> address.entry().json().put("verified", false));
            }
        }
    }

    private static boolean isIn(Address address, List<Address> addresses) {
        return addresses.stream().anyMatch(other -> other.isSameAs(address.folded()));
    }

    public static boolean isMustChangePassword(String name) {
        return name.equalsIgnoreCase("mustChangePassword");
    }

    static Problem reservedNameError(String name) {
        return Problem.invalid(name + " is a reserved name, not a profile field; it has a route of its own");
    }

    private static void requireAllowedName(String name) {
        // A profile from format 1 may already have a mustChangePassword field. AddedFieldValidator rejects a new one.
        if (reservedName(name) != null && !isMustChangePassword(name)) {
            throw reservedNameError(name);
        }
        for (String field : EXACTLY_SPELLED_NAMES) {
            if (field.equalsIgnoreCase(name) && !field.equals(name)) {
                throw Problem.invalid(name + " must be spelled " + field);
            }
        }
    }
}
