package dev.padron.documents.query;

import dev.padron.documents.DocumentPath;

/**
 * A document that may belong to the answer.
 *
 * @param floor no document that has yet to be proposed stands before this position
 */
record Candidate(DocumentPath path, Position floor) {}
