package dev.padron.documents;

import dev.padron.problem.Problem;

/** Whole numbers that many callers add to at once. */
public final class Counters {
    record Count(long value) {}

    private static final Part<Count> COUNTS = Part.json("counter", Part.Use.POPULAR, Count.class);

    private Counters() {}

    /** Zero if nothing was ever added. */
    public static long value(View view, String name) {
        Count count = view.get(slot(name));
        return count == null ? 0 : count.value();
    }

    public static long add(Edit edit, String name, long amount) {
        try {
            long sum = Math.addExact(value(edit, name), amount);
            edit.put(slot(name), new Count(sum));
            edit.announce("counted", "counters/" + name);
            return sum;
        } catch (ArithmeticException e) {
            throw Problem.invalid("by would take the counter past 64 bits");
        }
    }

    public static void delete(Edit edit, String name) {
        edit.delete(slot(name));
        edit.announce("counter-deleted", "counters/" + name);
    }

    private static Slot<Count> slot(String name) {
        return COUNTS.at(Names.requireId("a counter's name", name));
    }
}
