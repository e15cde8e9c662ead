/**
 * A made-up company and a walk through Weft on its data. {@link dev.weft.cli.demo.Company} makes the tables, and
 * {@link dev.weft.cli.demo.Tour} lists the steps.
 */
@NullMarked
package dev.weft.cli.demo;

import org.jspecify.annotations.NullMarked;
