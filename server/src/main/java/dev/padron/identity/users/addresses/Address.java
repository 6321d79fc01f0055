package dev.padron.identity.users.addresses;

import dev.padron.identity.users.LoginNames;
import dev.padron.json.JsonFields;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One email address or phone number in a profile.
 *
 * @param entry its JSON object in the profile
 * @param folded the address trimmed and in lower case, or a phone number in E.164: see {@link LoginNames#fold} */
public record Address(AddressType type, JsonFields entry, String folded, boolean verified) {
    private static final int MAX_PER_TYPE = 100;

    /** Returns the profile's emails, then its phone numbers. */
    public static List<Address> of(ObjectNode profile) {
        List<Address> addresses = new ArrayList<>();
        for (AddressType type : AddressType.values()) {
            addresses.addAll(of(profile, type));
        }
        return addresses;
    }

    /** Returns the address marked primary, or else the first, or null if there is none. */
    public static @Nullable Address primary(List<Address> addresses) {
        return addresses.stream()
                .filter(address -> address.entry.json().path("primary").booleanValue(false))
                .findFirst()
                .orElse(addresses.isEmpty() ? null : addresses.getFirst());
    }

    /** Returns the address with exactly this {@link #folded} value, or else one that {@link #isSameAs} it, or null. */
    public static @Nullable Address find(List<Address> addresses, String folded) {
        return addresses.stream()
                .filter(address -> address.folded.equals(folded))
                .findFirst()
                .or(() -> addresses.stream()
                        .filter(address -> address.isSameAs(folded))
                        .findFirst())
                .orElse(null);
    }

    public static List<Address> of(ObjectNode profile, AddressType type) {
        List<Address> addresses = new ArrayList<>();
        for (JsonFields entry : JsonFields.of(profile).objects(type.field(), MAX_PER_TYPE)) {
            addresses.add(read(type, entry));
        }
        return addresses;
    }

    private static Address read(AddressType type, JsonFields entry) {
        // Filters match field names in any letter case, so they would find an address under "Value" that isn't indexed
        // as a login.
        for (String name : entry.json().propertyNames()) {
            if (name.equalsIgnoreCase("value") && !name.equals("value")) {
                throw entry.invalid(name, "must be spelled value");
            }
        }
        boolean verified = entry.flag("verified", false);
        String field = entry.path("value");
        // An unverified phone number isn't a login, so it may have any format: no country code, or an extension.
        String folded = type == AddressType.PHONE && !verified
                ? LoginNames.fold(field, entry.text("value"))
                : type.login(field, entry.text("value"));
        return new Address(type, entry, folded, verified);
    }

    /**
     * Whether the two count as one login, though they may be spelled differently, as with full-width letters. Such
     * spellings can be different mailboxes, so to decide who owns an address, compare {@link #folded} itself.
     *
     * @param otherFolded a result of {@link LoginNames#fold}
     */
    public boolean isSameAs(String otherFolded) {
        return LoginNames.areSame(folded, otherFolded);
    }

    public boolean isLogin() {
        return type == AddressType.EMAIL || verified;
    }
}
