/** Words and names that all modules make alike: amounts in a sentence, and names that are not yet taken. */
@NullMarked
package dev.weft.adapters.wording;

import org.jspecify.annotations.NullMarked;
