/** The routes that operators call: keys, settings and health. Uses {@code rest} and the domain. */
@NullMarked
package dev.padron.rest.admin;

import org.jspecify.annotations.NullMarked;
