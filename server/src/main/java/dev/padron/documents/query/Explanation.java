package dev.padron.documents.query;

import java.util.List;

/** @param index the fields of the index or lookups that were read; none for a scan */
public record Explanation(List<String> index, long documentsRead) {}
