package dev.padron.rest.transfer;

import dev.padron.keys.Scope;
import dev.padron.rest.Call;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import dev.padron.storage.backup.BackupFile;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The whole store at one moment. It holds every hash and key, so it takes an admin. */
public final class BackupRoute {
    private BackupRoute() {}

    public static void addTo(Routes routes) {
        routes.get("/v1/backup", Scope.ADMIN, BackupRoute::send);
    }

    private static Response send(Call call) {
        return Response.streamed(
                        "application/octet-stream",
                        out -> call.access().snapshot(view -> {
                            try {
                                BackupFile.write(view.storage(), out);
                                return true;
                            } catch (IOException e) {
                                throw new UncheckedIOException(e);
                            }
                        }))
                .secret();
    }
}
