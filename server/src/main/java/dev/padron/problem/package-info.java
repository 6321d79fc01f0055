/** The errors that callers see. Every layer may use this package; it uses none. */
@NullMarked
package dev.padron.problem;

import org.jspecify.annotations.NullMarked;
