package dev.padron.identity.users;

import dev.padron.crypto.SecretNames;
import dev.padron.documents.filter.IdentifierNormalizer;
import dev.padron.documents.filter.WordSearch;
import dev.padron.documents.index.ChangedFields;
import dev.padron.identity.users.addresses.Address;
import dev.padron.problem.Problem;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Validates the fields that a write adds to a profile. Existing fields are exempt, so that profiles from an earlier
 * release stay editable.
 */
public final class AddedFieldValidator {
    private AddedFieldValidator() {}

    /** @param before empty for a new user */
    public static void check(ObjectNode before, ObjectNode after) {
        check(before, after, ChangedFields.between(before, after));
    }

    static void check(ObjectNode before, ObjectNode after, ChangedFields changed) {
        after.forEachEntry((name, value) -> {
            if (ProfileRules.isMustChangePassword(name) && !before.has(name)) {
                throw ProfileRules.reservedNameError(name);
            }
            if (mayHoldSecret(value) && !mayHoldSecret(before.path(name)) && SecretNames.isSecret(name)) {
                throw Problem.invalid(name + " is named like a secret, and every reader of the profile would see it;"
                        + " check its spelling, or give the field another name");
            }
        });
        if (changed.mayAffect(Users.LOGINS.fields())) {
            checkLogins(before, after);
        }
        if (changed.mayAffect(UserIndexes.WORDS.fields())
                && UserIndexes.WORDS.hasTooManyWords(after)
                && !UserIndexes.WORDS.hasTooManyWords(before)) {
            throw Problem.tooLarge("the user's names, emails and phone numbers have more than " + WordSearch.MAX_WORDS
                    + " different words, and a search couldn't find them all");
        }
    }

    private static boolean mayHoldSecret(JsonNode value) {
        return !value.isMissingNode() && !value.isNull() && !value.isBoolean();
    }

    private static void checkLogins(ObjectNode before, ObjectNode after) {
        Map<String, String> known = ProfileRules.logins(before);
        ProfileRules.logins(after).forEach((folded, field) -> {
            if (!known.containsKey(folded) && !LoginNames.isUsable(IdentifierNormalizer.normalize(folded))) {
                throw Problem.invalid(field + " is invisible, or too long once it is normalised");
            }
        });
        for (Address address : Address.of(after)) {
            if (address.isLogin() && !known.containsKey(address.folded())) {
                address.type().requireDeliverable(address.entry().path("value"), address.folded());
            }
        }
    }
}
