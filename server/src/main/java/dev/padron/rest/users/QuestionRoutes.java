package dev.padron.rest.users;

import static dev.padron.rest.users.UserRoutes.user;

import dev.padron.documents.DocumentPath;
import dev.padron.documents.View;
import dev.padron.json.Json;
import dev.padron.keys.Scope;
import dev.padron.rest.Call;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import dev.padron.users.SecurityQuestions;
import dev.padron.users.SecurityQuestions.Question;
import dev.padron.users.Users;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Security questions. No route returns an answer. */
public final class QuestionRoutes {
    private final SecurityQuestions questions;

    public QuestionRoutes(SecurityQuestions questions) {
        this.questions = questions;
    }

    public void addTo(Routes routes) {
        routes.get("/v1/users/{id}/security-questions", Scope.USERS_READ, QuestionRoutes::read);
        routes.put("/v1/users/{id}/security-questions", Scope.CREDENTIALS, this::set);
        routes.post("/v1/users/{id}/security-questions/verify", Scope.AUTHORIZE, this::verify);
    }

    /** As their own route refuses a disabled user's questions, a read that includes them shows none. */
    static ArrayNode showUnlessDisabled(View view, DocumentPath user) {
        return list(Users.loginRecord(view, user).enabled() ? SecurityQuestions.of(view, user) : List.of());
    }

    static ArrayNode list(List<Question> questions) {
        ArrayNode list = Json.array();
        questions.forEach(question -> list.addObject().put("id", question.id()).put("question", question.question()));
        return list;
    }

    private static Response read(Call call) {
        List<Question> all = call.access().read(view -> SecurityQuestions.toAsk(view, user(call)));
        if (call.queryFlag("random") && !all.isEmpty()) {
            return Response.ok(show(List.of(all.get(ThreadLocalRandom.current().nextInt(all.size())))));
        }
        return Response.tagged(show(all));
    }

    private Response set(Call call) {
        DocumentPath user = user(call);
        List<Question> hashed = questions.read(call.access(), call.body());
        return call.transact(edit -> {
            call.requireMatch(Response.tagOf(show(SecurityQuestions.toAsk(edit, user))));
            SecurityQuestions.set(edit, user, hashed);
            return Response.tagged(show(hashed));
        });
    }

    private Response verify(Call call) {
        questions.verify(call.access(), user(call), call.body());
        return Response.ok(Json.object().put("userId", call.param("id")));
    }

    private static ObjectNode show(List<Question> questions) {
        return Json.object().set("questions", list(questions));
    }
}
