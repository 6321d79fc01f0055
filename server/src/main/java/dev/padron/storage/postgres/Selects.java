package dev.padron.storage.postgres;

import dev.padron.storage.Entry;
import dev.padron.storage.Key;
import dev.padron.storage.Range;
import dev.padron.storage.Source;
import dev.padron.storage.Stamps;
import dev.padron.storage.Table;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The statements that read. */
final class Selects {
    /** One statement sees one state, so the head that it returns is the head of its rows. */
    private static final String BY_KEYS = """
            SELECT partition, key, version, value
              FROM unnest(?::bytea[], ?::bytea[]) AS wanted (partition, key) JOIN padron_records USING (partition, key)
            UNION ALL
            SELECT partition, key, version, value
              FROM unnest(?::bytea[], ?::bytea[]) AS wanted (partition, key) JOIN padron_activity USING (partition, key)
            UNION ALL
            SELECT NULL, NULL, stamp, NULL FROM padron_head""";

    private static final String BY_RANGE = """
            SELECT partition, key, version, value FROM %1$s
             WHERE (partition, key) >= (?, ?) AND (partition, key) < (?, ?)
             ORDER BY partition %2$s, key %2$s LIMIT ?""";

    private Selects() {}

    record Found(long head, Map<Key, Entry> entries) {
        Source.Fetched<@Nullable Entry> of(List<Key> keys) {
            List<@Nullable Entry> inOrder = new ArrayList<>(keys.size());
            keys.forEach(key -> inOrder.add(entries.get(key)));
            return new Source.Fetched<@Nullable Entry>(head, inOrder);
        }
    }

    static Found byKeys(Connection connection, Collection<Key> keys) throws SQLException {
        try (PreparedStatement select = connection.prepareStatement(BY_KEYS)) {
            Rows.bindKeys(
                    select,
                    1,
                    keys.stream().filter(key -> key.table() != Table.ACTIVITY).toList());
            Rows.bindKeys(
                    select,
                    3,
                    keys.stream().filter(key -> key.table() == Table.ACTIVITY).toList());
            long head = Stamps.UNKNOWN;
            Map<Key, Entry> entries = HashMap.newHashMap(keys.size());
            try (ResultSet row = select.executeQuery()) {
                while (row.next()) {
                    if (row.getBytes(1) == null) {
                        head = row.getLong(3);
                    } else {
                        Entry entry = Rows.entry(row);
                        entries.put(entry.key(), entry);
                    }
                }
            }
            return new Found(head, entries);
        }
    }

    static List<Entry> byRange(Connection connection, Range range, int limit) throws SQLException {
        String sql = BY_RANGE.formatted(Schema.tableOf(range.from()), range.backwards() ? "DESC" : "ASC");
        try (PreparedStatement select = connection.prepareStatement(sql)) {
            select.setBytes(1, Rows.partition(range.from()));
            select.setBytes(2, Rows.rest(range.from()));
            select.setBytes(3, Rows.partition(range.to()));
            select.setBytes(4, Rows.rest(range.to()));
            select.setInt(5, limit);
            List<Entry> entries = new ArrayList<>();
            try (ResultSet row = select.executeQuery()) {
                while (row.next()) {
                    entries.add(Rows.entry(row));
                }
            }
            return entries;
        }
    }
}
