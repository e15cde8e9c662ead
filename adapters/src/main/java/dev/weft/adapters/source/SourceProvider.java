package dev.weft.adapters.source;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** Opens the sources of one kind of store. Found by {@link ServiceLoader}. */
public interface SourceProvider {
    /** The kind of store, as {@code weft sources} shows it. */
    String kind();

    /** What a location of this kind looks like, for messages. */
    String example();

    /** Whether the location, a URL or an absolute path, is of this kind. No two providers accept the same one. */
    boolean accepts(String location);

    /**
     * Whether a {@code token} or {@code accessToken} that is typed in a location is kept as a password is. The location
     * then has {@code login=token} in its place.
     */
    default boolean takesToken() {
        return false;
    }

    /** Whether it loads the jars that the option {@link SourceConfig#DRIVER} names. */
    default boolean takesDriver() {
        return false;
    }

    /** The file or folder outside the cache in which a source at this location may have a {@link FileScan}'s files. */
    default Optional<Path> scannedPath(String location) {
        return Optional.empty();
    }

    /**
     * Fails, without connecting, if the source would read a file outside the roots, run code, or use a credential of
     * this machine.
     */
    void check(SourceConfig config, Confinement confinement);

    /** Makes the source, without connecting. */
    Source open(SourceConfig config);

    static List<SourceProvider> all() {
        return ServiceLoader.load(SourceProvider.class).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    /** The provider for a location that holds no password. */
    static SourceProvider of(String location) {
        List<SourceProvider> providers = all();
        return providers.stream()
                .filter(provider -> provider.accepts(location))
                .findFirst()
                .orElseThrow(() -> invalidArgument("Weft cannot read " + SourceConfig.shown(location)
                        + ". A location is one of: "
                        + String.join(
                                ", ",
                                providers.stream().map(SourceProvider::example).toList()) + "."));
    }
}
