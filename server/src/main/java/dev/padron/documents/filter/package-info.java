/**
 * SCIM's filter grammar, what a filter means over a JSON tree, and the one order of values that filters, sorts and
 * indexes share. Uses only {@code json} and {@code problem}.
 */
@NullMarked
package dev.padron.documents.filter;

import org.jspecify.annotations.NullMarked;
