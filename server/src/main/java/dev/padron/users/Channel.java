package dev.padron.users;

import dev.padron.problem.Problem;

/** A way to reach a user, and the list in the profile that holds its addresses. */
public enum Channel {
    EMAIL("emails"),
    PHONE("phoneNumbers");

    private final String field;

    Channel(String field) {
        this.field = field;
    }

    /** The profile's field. */
    public String field() {
        return field;
    }

    /** The address as a login. Refuses what can't be one. */
    public String login(String path, String address) {
        String login = Logins.fold(path, address);
        if (this == PHONE && Logins.asPhone(login) == null) {
            throw Problem.invalid(path + " must be a phone number with its country code, such as +1 202 555 0143");
        }
        int at = login.lastIndexOf('@');
        if (this == EMAIL && (at <= 0 || at == login.length() - 1 || login.indexOf(' ', at) >= 0)) {
            throw Problem.invalid(path + " must be an email address");
        }
        return login;
    }
}
