package dev.padron.testing;

import java.util.Base64;

/** Users whose hash the caller made, so that their logins cost next to nothing. */
public final class Prehashed {
    public static final String HASH = Base64.getEncoder().encodeToString(new byte[32]);

    private Prehashed() {}

    /** Returns the user's id. */
    public static String createUser(Caller api, String userName) {
        String params = api.post("/v1/authorize/params", "{'login': '%s'}", userName)
                .expect(200)
                .text();
        return api.post(
                        "/v1/users",
                        "{'userName': '%s', 'passwordHash': '%s', 'passwordParams': %s}",
                        userName,
                        HASH,
                        params)
                .expect(201)
                .at("/id");
    }
}
