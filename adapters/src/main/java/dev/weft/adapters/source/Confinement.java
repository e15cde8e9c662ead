package dev.weft.adapters.source;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * What a source may name when it comes from someone who has no account on this machine.
 *
 * @param roots the folders in which its files must lie
 */
public record Confinement(List<Path> roots) {
    private static final int MOST_LINKS = 40;

    /** Fails for a path that leads out of the roots, or to any workspace's own files. It need not exist. */
    public void checkPath(Path path) {
        // Programs differ in whether they take out a ".." before they follow a link, or after.
        if (!path.isAbsolute() || !allows(real(path, MOST_LINKS)) || !allows(real(path.normalize(), MOST_LINKS))) {
            throw refusal(path + " is not among the files that the server may add. They lie in "
                    + roots.stream().map(Path::toString).collect(Collectors.joining(", "))
                    + ", also when links are followed, and are not a workspace's own. `weft serve --root` names more.");
        }
    }

    private boolean allows(Path real) {
        return roots.stream().anyMatch(root -> real.startsWith(real(root, MOST_LINKS)))
                && !Iterables.contains(real, Path.of(".weft"))
                && !String.valueOf(real.getFileName()).startsWith("history.db");
    }

    /** The path with links followed, also those that lead to nothing yet. */
    private static Path real(Path path, int links) {
        try {
            if (Files.exists(path)) {
                return path.toRealPath();
            }
            Path parent = path.getParent();
            if (parent == null) {
                return path;
            }
            return links > 0 && Files.isSymbolicLink(path)
                    ? real(parent.resolve(Files.readSymbolicLink(path)), links - 1)
                    : real(parent, links).resolve(path.getFileName()).normalize();
        } catch (IOException e) {
            throw refusal("Cannot tell where " + path + " leads.");
        }
    }

    /** Fails for a URL with a parameter that is not listed, by its name or else as {@code name=value}. */
    public void checkParameters(String url, List<String> harmless) {
        for (String parameter :
                Splitter.onPattern("[?&;]").omitEmptyStrings().split(StringUtils.substringAfter(url, "?"))) {
            String name = StringUtils.substringBefore(parameter, "=");
            if (harmless.stream().noneMatch(each -> each.equalsIgnoreCase(name) || each.equalsIgnoreCase(parameter))) {
                throw refusal("A source that is added through the server cannot have the parameter " + name + "."
                        + (harmless.isEmpty() ? "" : " It may have " + String.join(", ", harmless) + "."));
            }
        }
    }

    public static WeftException refusal(String why) {
        return new WeftException(ErrorCode.FORBIDDEN, why + " `weft add`, on the server itself, has no such limit.");
    }
}
