package dev.weft.mediator.workspace;

import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a location as {@code weft.yaml} has it into one that can be opened, and a typed one into one that it can keep. */
final class Locations {
    private static final Pattern FILE_URL = Pattern.compile("(?is)jdbc:\\w+:(/(?!/)[^?\\x00]*).*");

    private final Workspace workspace;

    Locations(Workspace workspace) {
        this.workspace = workspace;
    }

    /** A URL or an absolute path, with the password that the environment gives it. */
    Location resolve(SourceEntry entry) {
        String user = entry.title();
        Location expanded = Location.resolve(
                entry.location(),
                entry.password(),
                user,
                ", or take it out and type it once in `weft add " + entry.name() + " URL`");
        if (!Location.isUrl(expanded.shown())) {
            Path path = located(expanded.shown());
            workspace.refuseOwn(path, user);
            return new Location(path.toString(), null);
        }
        Matcher file = FILE_URL.matcher(expanded.shown());
        if (file.matches()) {
            workspace.refuseOwn(Path.of(file.group(1)).normalize(), user);
        }
        return expanded;
    }

    /** A path as it is written in the file, made absolute. */
    Path located(String path) {
        return workspace.root().resolve(home(path)).normalize();
    }

    /** A path that lies in the workspace is written relative to it, so that both can move together. */
    String portable(String location, Path from) {
        if (Location.isUrl(location) || Environment.startsWithReference(location)) {
            return location;
        }
        Path path = from.resolve(home(location)).toAbsolutePath().normalize();
        if (!path.startsWith(workspace.root())) {
            return path.toString();
        }
        return path.equals(workspace.root())
                ? "."
                : workspace.root().relativize(path).toString();
    }

    private static String home(String path) {
        return path.startsWith("~/") ? System.getProperty("user.home") + path.substring(1) : path;
    }
}
