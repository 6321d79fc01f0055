/** The routes of users and of logging in. Uses {@code rest} and the domain. */
@NullMarked
package dev.padron.rest.users;

import org.jspecify.annotations.NullMarked;
