package dev.weft.adapters.jdbc;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import com.google.common.base.Throwables;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.SourceConfig;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Loads a source's driver from its jars, apart from Weft's libraries and from other drivers. */
final class Drivers {
    /** Kept for the life of the process: a native library loads only once, and an embedded database locks its files. */
    private static final Map<List<Path>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

    private Drivers() {}

    static Driver find(SourceConfig config, String url) throws SQLException {
        List<Path> jars = jars(config);
        ClassLoader loader = LOADERS.computeIfAbsent(
                jars,
                files -> new URLClassLoader(
                        files.stream().map(Drivers::url).toArray(URL[]::new), ClassLoader.getPlatformClassLoader()));
        try {
            for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
                if (driver.acceptsURL(url)) {
                    return driver;
                }
            }
        } catch (ServiceConfigurationError | LinkageError e) {
            throw cannotRun(config, e);
        }
        throw invalidArgument(
                "No JDBC driver in " + jars.stream().map(Path::toString).collect(Collectors.joining(", "))
                        + " takes the URL of " + config
                        + ". Check the URL, and that the jar is that database's driver.");
    }

    static WeftException cannotRun(SourceConfig config, Error failure) {
        return new WeftException(
                ErrorCode.SOURCE_FAILED,
                "The driver of " + config.name() + " cannot run: " + Throwables.getRootCause(failure)
                        + ". Give each jar that it needs with --driver.");
    }

    private static List<Path> jars(SourceConfig config) {
        if (!(config.options().get(SourceConfig.DRIVER) instanceof List<?> named) || named.isEmpty()) {
            throw invalidArgument(
                    "Weft has no driver for " + config + ". Get the database's JDBC driver, and name it: weft add "
                            + config.name() + " URL --driver FILE.jar");
        }
        List<Path> jars =
                named.stream().map(file -> Path.of(String.valueOf(file))).toList();
        for (Path jar : jars) {
            if (!Files.isRegularFile(jar)) {
                throw invalidArgument(
                        "There is no file " + jar + ", which is named as the driver of " + config.name() + ".");
            }
        }
        return jars;
    }

    private static URL url(Path jar) {
        try {
            return jar.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
