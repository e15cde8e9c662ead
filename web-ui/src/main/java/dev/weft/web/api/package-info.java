/**
 * The HTTP API. Each {@code Endpoint} is declared once, in the class of its topic, and both the routes and the OpenAPI
 * document are made from that. Start at {@link dev.weft.web.api.Api}.
 */
@NullMarked
package dev.weft.web.api;

import org.jspecify.annotations.NullMarked;
