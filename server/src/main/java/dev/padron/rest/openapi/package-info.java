/**
 * The API's description in OpenAPI 3.1, put together from the table of routes and the files under the resource folder
 * {@code openapi}.
 */
@NullMarked
package dev.padron.rest.openapi;

import org.jspecify.annotations.NullMarked;
