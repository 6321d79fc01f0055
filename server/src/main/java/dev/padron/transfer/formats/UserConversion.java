package dev.padron.transfer.formats;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns one record into Padron's, by the same steps for every format: mapped fields first, then the fields that are
 * known by name. Whatever remains is kept, but for secrets.
 */
final class UserConversion {
    /** Parts of Padron's record that are meant to hold secrets, and are never stored in the profile. */
    private static final List<String> CREDENTIALS =
            List.of("secondFactor", "securityQuestions", "passwordHash", "passwordParams");

    private final ReadOptions options;
    private final Mapping mapping;
    private final Consumer<String> secretsDropped;

    UserConversion(ReadOptions options, Mapping mapping, Consumer<String> secretsDropped) {
        this.options = options;
        this.mapping = mapping;
        this.secretsDropped = secretsDropped;
    }

    ObjectNode ofPadron(ObjectNode record) {
        Map<String, Value> mapped = mapping.take(record);
        // Unlike silence on the password, this has an update remove the old one.
        boolean statesNoPassword = record.path("importedHash").isNull();
        ObjectNode user = convert(record, mapped, UserConversion::padronField);
        return statesNoPassword && !user.has("importedHash") ? user.putNull("importedHash") : user;
    }

    /** @param untangle rewrites what is peculiar to one system under the names that {@link Field} knows */
    ObjectNode ofForeign(ObjectNode record, UnaryOperator<ObjectNode> untangle) {
        Map<String, Value> mapped = mapping.take(record);
        return convert(untangle.apply(record), mapped, Field::called);
    }

    private ObjectNode convert(ObjectNode record, Map<String, Value> mapped, Function<String, @Nullable Field> known) {
        Map<Field, Value> facts = new EnumMap<>(Field.class);
        mapped.forEach((target, value) -> {
            Field field = Field.exactly(target);
            if (field != null) {
                facts.put(field, value);
            }
        });
        recognise(record, known).forEach((field, name) -> {
            if (!facts.containsKey(field)) {
                facts.put(field, new Value(name, record.remove(name)));
            }
        });
        facts.values().removeIf(Value::isAbsent);

        dropSecrets(record);
        mapped.forEach((target, value) -> {
            if (Field.exactly(target) == null) {
                DottedPaths.put(record, target, value.json());
            }
        });
        return new UserDraft(facts, record, options).complete();
    }

    private static Map<Field, String> recognise(ObjectNode record, Function<String, @Nullable Field> known) {
        Map<Field, String> names = new EnumMap<>(Field.class);
        for (Map.Entry<String, JsonNode> entry : record.properties()) {
            Field field = known.apply(entry.getKey());
            boolean alreadyShaped = (field == Field.FULL_NAME || field == Field.USER_NAME || field == Field.PHONE)
                    && entry.getValue().isContainer();
            if (field != null && !alreadyShaped) {
                names.merge(field, entry.getKey(), (first, later) -> choose(field, record, first, later));
            }
        }
        return names;
    }

    /** Of two names for one fact. A user who is banned but not suspended is still disabled. */
    private static String choose(Field field, ObjectNode record, String first, String later) {
        if (field == Field.DISABLED) {
            Value value = new Value(first, record.get(first));
            return !value.isAbsent() && value.flag() ? first : later;
        }
        return field.prefers(later, first) ? later : first;
    }

    private void dropSecrets(ObjectNode record) {
        ObjectNode credentials = record.objectNode();
        for (String name : CREDENTIALS) {
            if (record.has(name) && (!name.equals("passwordHash") || record.has("passwordParams"))) {
                credentials.set(name, record.remove(name));
            }
        }
        Secrets.remove(record, secretsDropped);
        record.setAll(credentials);
    }

    private static @Nullable Field padronField(String name) {
        Field field = Field.exactly(name);
        return field != null && field.isPadrons() ? field : null;
    }
}
