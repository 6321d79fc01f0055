/**
 * Password hashes as other systems wrote them: one class a family, behind {@link
 * dev.padron.credentials.imported.ImportedHash}. Uses only {@code problem}.
 */
@NullMarked
package dev.padron.credentials.imported;

import org.jspecify.annotations.NullMarked;
