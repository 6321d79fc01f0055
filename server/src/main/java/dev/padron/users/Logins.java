package dev.padron.users;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import dev.padron.documents.Names;
import dev.padron.documents.filter.Folding;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The one namespace of user names, emails and verified phones, and the form in which they are compared. */
public final class Logins {
    private static final Pattern LOOKS_LIKE_A_PHONE = Pattern.compile("\\+[0-9\\p{Z}\\p{Pd}().]+");

    private Logins() {}

    /** Trimmed, in NFC and in lower case; a phone number as E.164. */
    public static String fold(String field, String login) {
        String trimmed = Names.requireText(field, trim(login));
        String phone = asPhone(trimmed);
        return phone != null ? phone : Folding.caseless(trimmed);
    }

    /** The number as E.164, or null if the text isn't an international phone number. */
    static @Nullable String asPhone(String text) {
        if (!text.startsWith("+") || !LOOKS_LIKE_A_PHONE.matcher(text).matches()) {
            return null;
        }
        try {
            PhoneNumberUtil phones = PhoneNumberUtil.getInstance();
            PhoneNumber number = phones.parse(text, null);
            return phones.format(number, PhoneNumberUtil.PhoneNumberFormat.E164);
        } catch (NumberParseException e) {
            return null;
        }
    }

    /** Unlike {@link String#strip}, also takes off the no-break spaces that come with pasted text. */
    static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isSpace(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character);
    }
}
