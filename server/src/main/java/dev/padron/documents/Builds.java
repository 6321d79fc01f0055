package dev.padron.documents;

import dev.padron.documents.Declared.Fault;
import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.Range;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fills new indexes and unique fields from the documents that came before them, and empties dropped ones. Each step
 * commits with its place, so the work goes on after a restart or on another node.
 */
public final class Builds {
    private static final int DOCUMENTS_PER_STEP = 64;
    private static final int KEYS_PER_STEP = 1_000;
    private static final int MAX_FAULTS = 100;

    /**
     * Kept apart from the declaration, since a change to that makes every write in flight start again.
     *
     * @param after the last key done, in hexadecimal
     * @param done how many keys that makes
     */
    record Job(
            String kind,
            Declared target,
            boolean drop,
            @Nullable String after,
            long done,
            List<Fault> faults) {
        Slot<Job> slot() {
            return slotOf(kind, target);
        }

        /** The keys still to be deleted, or those that list the documents still to be read. */
        Range remaining() {
            Key prefix = Layout.KIND_LISTS.text(kind);
            if (drop) {
                prefix = target.uniqueName() == null
                        ? target.index(kind).prefix()
                        : target.lookup(kind).prefix();
            }
            Range all = Range.startingWith(prefix);
            return after == null ? all : all.after(Key.of(HexFormat.of().parseHex(after)));
        }

        Job past(List<Key> keys, List<Fault> faultsSoFar) {
            String last = HexFormat.of().formatHex(keys.getLast().bytes());
            return new Job(kind, target, drop, last, done + keys.size(), faultsSoFar);
        }
    }

    private static final Part<Job> JOBS = Part.json("index-job", Part.Use.ORDINARY, Job.class);

    private Builds() {}

    public static Chore chore() {
        return new Chore("build and drop indexes", Builds::step);
    }

    /** How many documents a build that is under way has been through. */
    public static long documentsDone(View view, String kind, Declared target) {
        Job job = view.get(slotOf(kind, target));
        return job == null ? 0 : job.done;
    }

    static void scheduleBuild(Edit edit, String kind, Declared target) {
        save(edit, new Job(kind, target, false, null, 0, List.of()));
    }

    /** Takes the place of a build that hasn't finished. */
    static void scheduleDrop(Edit edit, String kind, Declared target) {
        save(edit, new Job(kind, target, true, null, 0, List.of()));
    }

    private static boolean step(Access access) {
        Job job = access.read(
                view -> view.list(JOBS.all()).map(Shelf.Item::value).findFirst().orElse(null));
        if (job == null) {
            return false;
        }
        // Listed outside the transaction: a document that is added meanwhile makes its own entries.
        List<Key> keys = access
                .snapshot(view -> view.storage().scan(job.remaining(), job.drop ? KEYS_PER_STEP : DOCUMENTS_PER_STEP))
                .stream()
                .map(Entry::key)
                .toList();
        access.write(edit -> {
            if (job.equals(edit.get(job.slot()))) {
                advance(edit, job, keys);
            }
        });
        return true;
    }

    private static void advance(Edit edit, Job job, List<Key> keys) {
        if (keys.isEmpty() || job.faults.size() >= MAX_FAULTS) {
            finish(edit, job);
        } else if (job.drop) {
            keys.forEach(edit.storage()::delete);
            save(edit, job.past(keys, List.of()));
        } else {
            fill(edit, job, keys);
        }
    }

    private static void fill(Edit edit, Job job, List<Key> listed) {
        Key list = Layout.KIND_LISTS.text(job.kind);
        List<DocumentPath> paths = listed.stream()
                .map(key -> DocumentPath.readFrom(key.after(list)))
                .toList();
        edit.prefetch(paths, List.of());
        Backfill backfill = new Backfill(edit, job.kind, job.target, job.faults);
        int done = 0;
        while (done < paths.size()
                && backfill.keysWritten() < KEYS_PER_STEP
                && backfill.faults().size() < MAX_FAULTS) {
            backfill.add(paths.get(done++));
        }
        save(edit, job.past(listed.subList(0, done), backfill.faults()));
    }

    private static void finish(Edit edit, Job job) {
        edit.delete(job.slot());
        if (!job.drop) {
            Declared finished = job.target.finished(job.faults);
            edit.configure(
                    Declaration.slot(job.kind), edit.declaration(job.kind).with(finished));
            if (!job.faults.isEmpty()) {
                scheduleDrop(edit, job.kind, job.target);
            }
        }
    }

    private static Slot<Job> slotOf(String kind, Declared target) {
        return JOBS.at(kind + "/" + target.id());
    }

    private static void save(Edit edit, Job job) {
        edit.put(job.slot(), job);
    }
}
