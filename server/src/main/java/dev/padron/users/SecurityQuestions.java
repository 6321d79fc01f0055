package dev.padron.users;

import dev.padron.credentials.Cost;
import dev.padron.credentials.Credential.Verifier;
import dev.padron.credentials.HashParams;
import dev.padron.credentials.HashingPool;
import dev.padron.credentials.Proof;
import dev.padron.documents.Access;
import dev.padron.documents.DocumentPath;
import dev.padron.documents.Edit;
import dev.padron.documents.Names;
import dev.padron.documents.Part;
import dev.padron.documents.Slot;
import dev.padron.documents.View;
import dev.padron.json.Fields;
import dev.padron.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Questions that help a support desk to recognise a user. Answering them logs nobody in. */
public final class SecurityQuestions {
    private static final int MAX_QUESTIONS = 10;
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");

    public record Question(String id, String question, Verifier answer) {}

    record Stored(List<Question> questions) {}

    private static final Part<Stored> QUESTIONS = Part.json("questions", Part.Use.ORDINARY, Stored.class);

    private final HashingPool pool;

    public SecurityQuestions(HashingPool pool) {
        this.pool = pool;
    }

    public static Slot<?> slot(DocumentPath user) {
        return QUESTIONS.in(user);
    }

    public static List<Question> of(View view, DocumentPath user) {
        Stored stored = view.get(QUESTIONS.in(user));
        return stored == null ? List.of() : stored.questions();
    }

    /** One list for each user, in order, fetched together. */
    public static List<List<Question>> ofEach(View view, List<DocumentPath> users) {
        return view.getEach(users.stream().map(QUESTIONS::in).toList()).stream()
                .map(stored -> stored == null ? List.<Question>of() : stored.questions())
                .toList();
    }

    /** The questions to put to a user, who must be enabled. */
    public static List<Question> toAsk(View view, DocumentPath user) {
        Authorization.requireEnabled(Users.loginRecord(view, user));
        return of(view, user);
    }

    /** Hashes the answers, so call it before the transaction. */
    public List<Question> read(Access access, Fields body) {
        body.only("questions").value("questions");
        Cost cost = Settings.of(access).password().cost();
        List<Question> questions = new ArrayList<>();
        for (Fields entry : entries(body, "questions")) {
            String question = entry.only("question", "answer").text("question");
            String answer = fold(entry);
            if (question.isBlank() || question.length() > 500) {
                throw entry.invalid("question", "must be 1 to 500 characters");
            }
            if (answer.isEmpty()) {
                throw entry.invalid("answer", "must not be empty");
            }
            questions.add(new Question(
                    Names.newId(), question, pool.run(() -> Verifier.ofSecret(HashParams.fresh(cost), answer))));
        }
        return questions;
    }

    public static void set(Edit edit, DocumentPath user, List<Question> questions) {
        Authorization.requireEnabled(Users.loginRecord(edit, user));
        adopt(edit, user, questions);
        edit.announce("security-questions-changed", user.toString());
    }

    /** Stores the questions that a user brings along in an import, even a disabled user. */
    public static void adopt(Edit edit, DocumentPath user, List<Question> questions) {
        edit.put(QUESTIONS.in(user), new Stored(questions));
    }

    /** Refuses unless every answer that was sent is right. Right answers clear no failures. */
    public void verify(Access access, DocumentPath user, Fields body) {
        Map<String, String> answers = new HashMap<>();
        for (Fields entry : entries(body.only("answers"), "answers")) {
            if (answers.put(entry.only("id", "answer").text("id"), fold(entry)) != null) {
                throw entry.invalid("id", "is answered twice");
            }
        }
        if (answers.isEmpty()) {
            throw body.invalid("answers", "must hold at least one answer");
        }
        Set<String> rightIds = new HashSet<>();
        for (Question question : access.read(view -> toAsk(view, user))) {
            String answer = answers.get(question.id());
            if (answer != null
                    && question.answer()
                            .accepts(pool.run(() -> question.answer().params().hash(answer)))) {
                rightIds.add(question.id());
            }
        }
        access.write(edit -> {
            LoginRecord login = Guesses.admit(edit, user);
            // New questions get new ids, so this also notices if they were replaced meanwhile.
            if (toAsk(edit, user).stream()
                            .filter(question -> rightIds.contains(question.id()))
                            .count()
                    < answers.size()) {
                throw Guesses.countAndDeny(edit, user, login);
            }
        });
    }

    private static List<Fields> entries(Fields body, String field) {
        List<Fields> entries = body.objects(field);
        if (entries.size() > MAX_QUESTIONS) {
            throw body.invalid(field, "may have up to " + MAX_QUESTIONS + " entries");
        }
        return entries;
    }

    /** "New  York" and "newyork" are one answer. */
    private static String fold(Fields entry) {
        return SPACES.matcher(Proof.readPassword(entry, "answer"))
                .replaceAll("")
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
    }
}
