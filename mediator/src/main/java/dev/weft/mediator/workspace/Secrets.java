package dev.weft.mediator.workspace;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Properties;

/**
 * The passwords that were typed, in a file that only its owner can read. Each is tied to the user and server that it
 * was typed for, so that a {@code weft.yaml} changed by someone else cannot send it elsewhere.
 */
final class Secrets {
    private final Path file;

    Secrets(Path file) {
        this.file = file;
    }

    Optional<String> get(String source, String location) {
        Properties secrets = read();
        return server(location).equals(secrets.getProperty(source + ".server"))
                ? Optional.ofNullable(secrets.getProperty(source + ".password"))
                : Optional.empty();
    }

    void put(String source, String location, String password) {
        Properties secrets = read();
        secrets.setProperty(source + ".server", server(location));
        secrets.setProperty(source + ".password", password);
        write(secrets);
    }

    void remove(String source) {
        Properties secrets = read();
        secrets.remove(source + ".server");
        if (secrets.remove(source + ".password") != null) {
            write(secrets);
        }
    }

    private static String server(String location) {
        return location.replaceFirst("(?s)(://[^/?;]*).*", "$1");
    }

    private Properties read() {
        Properties secrets = new Properties();
        if (Files.exists(file)) {
            try (Reader reader = Files.newBufferedReader(file)) {
                secrets.load(reader);
            } catch (IOException e) {
                throw FileFailure.reading(file, e);
            }
        }
        return secrets;
    }

    private void write(Properties secrets) {
        WholeFile.write(file, part -> {
            if (Files.getFileAttributeView(part, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(part, PosixFilePermissions.fromString("rw-------"));
            }
            try (Writer writer = Files.newBufferedWriter(part)) {
                secrets.store(writer, "Passwords of this workspace's sources. Keep it private.");
            }
        });
    }
}
