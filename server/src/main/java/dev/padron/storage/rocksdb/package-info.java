/** The embedded engine's disk, on RocksDB. Uses only {@code storage}, {@code storage.embedded} and the base packages. */
@NullMarked
package dev.padron.storage.rocksdb;

import org.jspecify.annotations.NullMarked;
