/** Role definitions, and the permissions that follow from them. Uses {@code documents}. */
@NullMarked
package dev.padron.roles;

import org.jspecify.annotations.NullMarked;
