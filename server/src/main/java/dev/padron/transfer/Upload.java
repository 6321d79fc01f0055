package dev.padron.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.padron.json.Json;
import dev.padron.migration.Futures;
import dev.padron.migration.Import;
import dev.padron.migration.UserReading;
import dev.padron.transfer.files.Row;
import dev.padron.transfer.formats.Sink;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** Sends records to a server in batches, in order. One batch is read while the one before it is stored. */
public final class Upload implements Sink {
    private static final int BATCH_RECORDS = 5_000;

    /** Keeps a batch of the smallest values within the server's limit on their number. */
    private static final int BATCH_BYTES = 1 << 20;

    /** A record that the server must hash counts as this many, so that no batch takes long enough to time out. */
    private static final int HASHING_WEIGHT = 100;

    private static final int MAX_RECORD_BYTES = 2 << 20;

    private final Remote remote;
    private final Import.Options options;
    private final Tally tally;
    private final ByteArrayOutputStream records = new ByteArrayOutputStream();
    private List<Row> rows = new ArrayList<>();
    private int weight;
    private String kind;
    private CompletableFuture<?> inFlight = CompletableFuture.completedFuture(null);

    public Upload(Remote remote, Import.Options options, Tally tally) {
        this.remote = remote;
        this.options = options;
        this.tally = tally;
        this.kind = options.kind();
        // An empty batch finds a wrong address, key or kind before any file is read.
        remote.send("POST", "/v1/import", body());
    }

    @Override
    public void accept(String itsKind, Row row) {
        byte[] json = row instanceof Row.Good good ? Json.bytes(good.fields()) : new byte[0];
        if (json.length > MAX_RECORD_BYTES) {
            accept(
                    itsKind,
                    new Row.Bad(row.place(), "a record may be up to 1 MiB, and this one is " + json.length + " bytes"));
            return;
        }
        if (!itsKind.equals(kind) || weight >= BATCH_RECORDS || records.size() + json.length > BATCH_BYTES) {
            dispatch();
            kind = itsKind;
        }
        if (json.length > 0 && records.size() > 0) {
            records.write(',');
        }
        records.writeBytes(json);
        rows.add(row);
        weight += row instanceof Row.Good good && UserReading.needsHashing(good.fields()) ? HASHING_WEIGHT : 1;
    }

    /** Returns once every record so far has its outcome. */
    public void finish() {
        dispatch();
        Futures.await(inFlight);
    }

    private void dispatch() {
        if (rows.isEmpty()) {
            return;
        }
        byte[] body = body();
        List<Row> sent = rows;
        String sentKind = kind;
        rows = new ArrayList<>();
        records.reset();
        weight = 0;
        Futures.await(inFlight);
        inFlight = CompletableFuture.runAsync(() -> tally.add(sentKind, sent, send(body)), Thread::startVirtualThread);
    }

    private byte[] body() {
        String head = Json.object()
                .put("kind", kind)
                .put("run", options.run())
                .put("update", options.update())
                .put("dryRun", options.dryRun())
                .toString();
        ByteArrayOutputStream body = new ByteArrayOutputStream(records.size() + 256);
        body.writeBytes((head.substring(0, head.length() - 1) + ",\"records\":[").getBytes(UTF_8));
        body.writeBytes(records.toByteArray());
        body.writeBytes("]}".getBytes(UTF_8));
        return body.toByteArray();
    }

    private JsonNode send(byte[] body) {
        return remote.sendPatiently("POST", "/v1/import", body).get("results");
    }
}
