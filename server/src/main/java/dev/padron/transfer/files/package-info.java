/** Reads JSON and CSV files as rows, in constant memory. Knows nothing of users; uses {@code json} and {@code problem}. */
@NullMarked
package dev.padron.transfer.files;

import org.jspecify.annotations.NullMarked;
