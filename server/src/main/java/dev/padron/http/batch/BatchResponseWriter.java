package dev.padron.http.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.padron.json.Json;
import dev.padron.operation.Response;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Joins a batch's responses into one body. Their bodies are JSON already, and are copied as they are. */
final class BatchResponseWriter {
    private static final byte[] START = "{\"responses\":[".getBytes(UTF_8);
    private static final byte[] END_OF_RESPONSE = "}".getBytes(UTF_8);
    private static final byte[] END = "]}".getBytes(UTF_8);

    private BatchResponseWriter() {}

    static byte[] write(List<Response<?>> responses) {
        List<byte[]> pieces = new ArrayList<>(3 * responses.size() + 2);
        pieces.add(START);
        for (Response<?> response : responses) {
            pieces.add(head(response, pieces.size() == 1).getBytes(UTF_8));
            pieces.add(response.body());
            pieces.add(END_OF_RESPONSE);
        }
        pieces.add(END);
        int length = 0;
        for (byte[] piece : pieces) {
            length += piece.length;
        }
        ByteBuffer joined = ByteBuffer.allocate(length);
        pieces.forEach(joined::put);
        return joined.array();
    }

    /** All that comes before the response's body. */
    private static String head(Response<?> response, boolean isFirst) {
        StringBuilder head = new StringBuilder(64)
                .append(isFirst ? "" : ",")
                .append("{\"status\":")
                .append(response.status());
        if (response.tag() != null || !response.headers().isEmpty()) {
            ObjectNode headers = Json.object();
            response.forEachHeader(headers::put);
            head.append(",\"headers\":").append(new String(Json.bytes(headers), UTF_8));
        }
        return head.append(response.body().length > 0 ? ",\"body\":" : "").toString();
    }
}
