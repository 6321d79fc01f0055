package dev.padron.json.binding;

import dev.padron.json.IsoDuration;
import dev.padron.json.Json;
import dev.padron.json.JsonBufferPool;
import java.io.OutputStream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;

/** Writes records as the JSON that callers read. Times are RFC 3339, and durations ISO 8601. */
public final class RecordWriter {
    private static final JsonMapper WITH_SECRETS = JsonMapper.builder(JsonBufferPool.newFactory())
            .enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
            .addModule(new SimpleModule()
                    .addSerializer(IsoDuration.class, ToStringSerializer.instance)
                    .addSerializer(Enum.class, new EnumSerializer()))
            .build();

    private static final JsonMapper MAPPER =
            WITH_SECRETS.rebuild().annotationIntrospector(new SkippingSecrets()).build();

    private RecordWriter() {}

    public static byte[] bytes(Object value) {
        return MAPPER.writeValueAsBytes(value);
    }

    public static JsonNode tree(Object value) {
        return Json.parseOwn(bytes(value));
    }

    /** For an export with credentials. */
    public static JsonNode treeWithSecrets(Object value) {
        return Json.parseOwn(WITH_SECRETS.writeValueAsBytes(value));
    }

    /** Leaves the stream open. A {@code Stream} among the values is written as a list, without being held in memory. */
    public static void write(OutputStream out, Object value) {
        MAPPER.writer()
                .without(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .without(StreamWriteFeature.AUTO_CLOSE_CONTENT)
                .writeValue(out, value);
    }

    private static final class SkippingSecrets extends JacksonAnnotationIntrospector {
        @Override
        public boolean hasIgnoreMarker(MapperConfig<?> config, AnnotatedMember member) {
            return member.hasAnnotation(Secret.class);
        }
    }

    @SuppressWarnings("rawtypes")
    private static final class EnumSerializer extends ValueSerializer<Enum> {
        @Override
        public void serialize(Enum constant, JsonGenerator json, SerializationContext context) {
            json.writeString(JavaTypes.externalName(constant));
        }
    }
}
