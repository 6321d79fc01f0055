package dev.padron.transfer.formats;

import dev.padron.json.Fields;
import dev.padron.json.Json;
import dev.padron.problem.Problem;
import dev.padron.transfer.files.Join;
import dev.padron.transfer.files.JsonFile;
import dev.padron.transfer.files.Row;
import dev.padron.transfer.files.TextFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The JSON of {@code manage.py dumpdata}. Groups become roles, and django-otp's authenticators second factors. A
 * reference is a primary key, or with {@code --natural-foreign} a list that starts with a name.
 */
final class Django {
    private final Reading reading;
    private final Map<JsonNode, String> groupNames = new HashMap<>();
    private final Map<JsonNode, String> permissionNames = new HashMap<>();
    private final List<Row.Good> groups = new ArrayList<>();
    private boolean hasDevices;
    private boolean devicesNameTheirUsers;

    Django(Reading reading) {
        this.reading = reading;
    }

    void read(List<TextFile> files) {
        files.forEach(file -> new JsonFile(file).rows(this::survey));
        groups.forEach(group -> reading.sink().accept("roles", group.map(this::role)));
        if (!hasDevices) {
            usersAndDevices(files, row -> readUser(List.of(row)));
            return;
        }
        try (Join join = new Join(files)) {
            usersAndDevices(files, row -> join.add(owner(row.fields()).toString(), row));
            join.groups(this::readUser);
        }
    }

    private void survey(Row row) {
        if (!(row instanceof Row.Good good)) {
            return;
        }
        ObjectNode record = good.fields();
        if (model(record).equals("auth.group")) {
            groupNames.put(record.path("pk"), record.at("/fields/name").stringValue(""));
            groups.add(good);
        } else if (model(record).equals("auth.permission")) {
            permissionNames.put(record.path("pk"), record.at("/fields/codename").stringValue(""));
        } else if (isDevice(record)) {
            hasDevices = true;
            devicesNameTheirUsers = record.at("/fields/user").isArray();
        }
    }

    private void usersAndDevices(List<TextFile> files, Consumer<Row.Good> rows) {
        for (TextFile file : files) {
            new JsonFile(reading.begin(file)).rows(row -> {
                if (!(row instanceof Row.Good good)) {
                    reading.sink().accept(ReadOptions.USERS, row);
                } else if (isUser(good.fields()) || isDevice(good.fields())) {
                    rows.accept(good);
                }
            });
        }
    }

    private JsonNode owner(ObjectNode record) {
        JsonNode fields = record.path("fields");
        if (isDevice(record)) {
            return devicesNameTheirUsers ? fields.path("user").path(0) : fields.path("user");
        }
        return devicesNameTheirUsers ? fields.path(fields.has("username") ? "username" : "email") : record.path("pk");
    }

    private void readUser(List<Row.Good> rows) {
        List<ObjectNode> devices =
                rows.stream().map(Row.Good::fields).filter(Django::isDevice).toList();
        for (Row.Good row : rows) {
            if (isUser(row.fields())) {
                Row flat = row.map(record -> record.withObjectProperty("fields").set("id", record.get("pk")));
                reading.user(flat, user -> untangle(user, devices));
            }
        }
    }

    private ObjectNode untangle(ObjectNode user, List<ObjectNode> devices) {
        ArrayNode roles = Json.array();
        for (JsonNode group : user.path("groups")) {
            String name = name(group, groupNames);
            if (name.isEmpty()) {
                throw Problem.invalid("the group " + group + " is not in the dump; dump auth.group along with the"
                        + " users, or leave groups out with --map groups=");
            }
            roles.add(name);
        }
        for (ObjectNode device : devices) {
            user.put("secondFactorEnabled", true);
            if (model(device).equals("otp_totp.totpdevice")) {
                user.putIfAbsent("secondFactor", secondFactor(Fields.of(device).object("fields")));
            }
        }
        if (user.path("user_permissions").isEmpty()) {
            user.remove("user_permissions");
        }
        user.remove("groups");
        return user.has("roles") ? user : user.set("roles", roles);
    }

    private ObjectNode role(ObjectNode group) {
        List<String> permissions = group.at("/fields/permissions")
                .valueStream()
                .map(permission -> name(permission, permissionNames))
                .toList();
        if (permissions.contains("")) {
            reading.note("Some groups' permissions are not in the dump, and were left out; dump auth.permission too.");
        }
        List<String> named =
                permissions.stream().filter(name -> !name.isEmpty()).toList();
        return Json.object()
                .put("id", group.at("/fields/name").stringValue(""))
                .set("body", Json.object().set("permissions", Json.strings(named)));
    }

    private static ObjectNode secondFactor(Fields device) {
        byte[] secret = HashStrings.decode(new Value("the authenticator's key", device.value("key")), "hex");
        return Json.object()
                .put("secret", HashStrings.base32(secret))
                .put("digits", device.integer("digits", 1, 10, 6))
                .put("period", device.integer("step", 1, 3_600, 30));
    }

    private static String name(JsonNode reference, Map<JsonNode, String> names) {
        return reference.isArray() ? reference.path(0).stringValue("") : names.getOrDefault(reference, "");
    }

    /** A project's own user model has these two fields as well, from AbstractBaseUser. */
    private static boolean isUser(ObjectNode record) {
        JsonNode fields = record.path("fields");
        return fields.has("password")
                && (fields.has("last_login") || model(record).endsWith("user"));
    }

    /** Static devices are recovery codes, which back up another device. */
    private static boolean isDevice(ObjectNode record) {
        String model = model(record);
        return model.endsWith("device")
                && !model.equals("otp_static.staticdevice")
                && record.at("/fields/confirmed").booleanValue(false);
    }

    private static String model(ObjectNode record) {
        return record.path("model").stringValue("");
    }
}
