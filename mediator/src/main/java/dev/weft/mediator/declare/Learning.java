package dev.weft.mediator.declare;

import dev.weft.cleaning.entity.data.Work;
import dev.weft.linkage.semantic.TypeLibrary;
import dev.weft.mediator.history.InForce;
import java.nio.file.Path;

/**
 * What a match needs to learn.
 *
 * @param inForce has the labels
 * @param stages the folder in the cache that holds a folder for each match
 */
public record Learning(InForce inForce, TypeLibrary types, Path stages, Work work) {}
