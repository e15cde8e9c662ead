package dev.weft.mediator.declare;

import com.google.common.hash.Hashing;
import dev.weft.cleaning.entity.data.Work;
import dev.weft.linkage.semantic.TypeLibrary;
import dev.weft.mediator.history.InForce;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * What a match needs to learn.
 *
 * @param inForce has the labels
 * @param stages the folder in the cache that holds a folder for each match
 */
public record Learning(InForce inForce, TypeLibrary types, Path stages, Work work) {
    /** The folder of one match, whose name may have any characters. */
    public Path stagesOf(String match) {
        return stages.resolve(
                Hashing.murmur3_128().hashString(match, StandardCharsets.UTF_8).toString());
    }
}
