/** Lays out sources, steps, views, declarations, columns and names for the commands that list them. Each class is one listing, and changes nothing. */
@NullMarked
package dev.weft.mediator.listing;

import org.jspecify.annotations.NullMarked;
