package dev.padron.migration;

import dev.padron.credentials.VerifierText;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.Edit;
import dev.padron.documents.Names;
import dev.padron.json.Fields;
import dev.padron.organizations.Memberships;
import dev.padron.organizations.Organizations;
import dev.padron.roles.Role;
import dev.padron.users.SecondFactors;
import dev.padron.users.SecurityQuestions;
import dev.padron.users.SecurityQuestions.Question;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import tools.jackson.databind.node.ObjectNode;

/**
 * The parts of a user that an import takes and a create doesn't. Secrets among them come already hashed.
 *
 * @param memberships the user's roles in each organisation, by its id
 */
record Belongings(SortedMap<String, List<String>> memberships, List<Question> questions, List<String> recoveryCodes) {
    private static final int MAX_ENTRIES = 10;

    /** Leaves the fields that a create takes. */
    static Belongings takeFrom(ObjectNode reserved) {
        Fields fields = Fields.of(reserved);
        List<Question> questions = fields.objects("securityQuestions").stream()
                .map(Belongings::question)
                .toList();
        List<String> recoveryCodes = List.of();
        if (fields.has("secondFactor")) {
            recoveryCodes = fields.object("secondFactor").texts("recoveryCodeHashes");
            fields.object("secondFactor").json().remove("recoveryCodeHashes");
        }
        if (questions.size() > MAX_ENTRIES || recoveryCodes.size() > MAX_ENTRIES) {
            throw fields.invalid(
                    "securityQuestions", "and recoveryCodeHashes may have up to " + MAX_ENTRIES + " entries");
        }
        SortedMap<String, List<String>> memberships = new TreeMap<>();
        for (Fields entry : fields.objects("organizations")) {
            memberships.put(
                    Names.requireId(entry.path("id"), entry.only("id", "roles").text("id")),
                    Role.readNames(entry, "roles"));
        }
        reserved.remove(List.of("securityQuestions", "organizations"));
        return new Belongings(memberships, questions, recoveryCodes);
    }

    private static Question question(Fields entry) {
        entry.only("id", "question", "answerHash");
        return new Question(
                entry.has("id") ? Names.requireId(entry.path("id"), entry.text("id")) : Names.newId(),
                entry.text("question"),
                VerifierText.read(entry.path("answerHash"), entry.text("answerHash")));
    }

    /** Returns the memberships that were stored, which lack the organisations and roles that were deleted here. */
    SortedMap<String, List<String>> store(Edit edit, DocumentPath user) {
        SortedMap<String, List<String>> stored = new TreeMap<>();
        memberships.forEach((id, roles) -> {
            DocumentPath organization = Organizations.path(id);
            if (Placeholders.of(edit, organization)) {
                List<String> existing = Placeholders.ofRoles(edit, roles);
                Memberships.put(edit, organization, user, existing);
                stored.put(id, existing);
            }
        });
        if (!questions.isEmpty() && SecurityQuestions.of(edit, user).isEmpty()) {
            SecurityQuestions.adopt(edit, user, questions);
        }
        SecondFactors.Factor factor = recoveryCodes.isEmpty() ? null : SecondFactors.of(edit, user);
        if (factor != null
                && factor.lastUsedStep() == 0
                && factor.recoveryCodes().isEmpty()) {
            SecondFactors.set(edit, user, new SecondFactors.Factor(factor.totp(), 0, recoveryCodes));
        }
        return stored;
    }
}
