/** The stored settings, the same on every node. Uses {@code documents} and {@code credentials}. */
@NullMarked
package dev.padron.settings;

import org.jspecify.annotations.NullMarked;
