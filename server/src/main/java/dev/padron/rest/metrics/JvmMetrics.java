package dev.padron.rest.metrics;

import static dev.padron.rest.metrics.Exposition.seconds;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.time.Duration;

/** The process, under the names that Prometheus's own Java client uses, so that stock dashboards fit. */
final class JvmMetrics {
    private JvmMetrics() {}

    static void write(Exposition page) {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        page.gauge("jvm_memory_used_bytes", "Memory in use.");
        page.sample(memory.getHeapMemoryUsage().getUsed(), "area", "heap");
        page.sample(memory.getNonHeapMemoryUsage().getUsed(), "area", "nonheap");
        page.gauge("jvm_memory_max_bytes", "The most that the heap may grow to.")
                .sample(Runtime.getRuntime().maxMemory(), "area", "heap");

        page.summary("jvm_gc_collection_seconds", "Time spent collecting garbage.");
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            page.part("_count", collector.getCollectionCount(), "gc", collector.getName());
            page.part("_sum", seconds(Duration.ofMillis(collector.getCollectionTime())), "gc", collector.getName());
        }
        page.gauge("jvm_threads_current", "Platform threads.")
                .sample(ManagementFactory.getThreadMXBean().getThreadCount());

        page.counter("process_cpu_seconds_total", "Processor time used.")
                .sample(seconds(
                        ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO)));
        page.gauge("process_start_time_seconds", "When the process started, since 1970.")
                .sample(ManagementFactory.getRuntimeMXBean().getStartTime() / 1_000);
    }
}
