package dev.weft.mediator.declare;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.weft.cleaning.entity.data.Work;
import dev.weft.linkage.semantic.TypeLibrary;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.workspace.Digest;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a match needs to learn.
 *
 * @param inForce has the labels
 * @param stages the folder in the cache that holds a folder for each match
 */
public record Learning(InForce inForce, TypeLibrary types, Path stages, Work work) {
    /** The folder of one match, whose name may have any characters. */
    public Path stagesOf(String match) {
        return stages.resolve(Digest.of(match));
    }

    /** Deletes the stages of all matches but those in force. What cannot be deleted now is tried again next time. */
    public static void removeUnused(Path stages, InForce inForce) {
        Set<String> used = inForce.all(Definition.Kind.MATCH).stream()
                .map(match -> Digest.of(match.name()))
                .collect(Collectors.toSet());
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(
                stages, folder -> !used.contains(folder.getFileName().toString()))) {
            for (Path folder : folders) {
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException busyOrAbsent) {
            // It is only a cache, and the drop has been saved.
        }
    }
}
