package dev.weft.web.guard;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.apache.commons.lang3.StringUtils;

/**
 * Where a server listens, and the names by which it may be called.
 *
 * @param port 0 for any that is free
 * @param names those beside the host and the names of the loopback address; links use the first
 */
public record Address(String host, int port, List<String> names, Optional<SSLContext> tls) {
    public static final String LOOPBACK = "127.0.0.1";

    private static final Pattern NAME = Pattern.compile("[\\w-]+(\\.[\\w-]+)*");

    public Address {
        host = bare(host);
        names = names.stream().map(Address::bare).toList();
    }

    public static Address loopback(int port) {
        return new Address(LOOPBACK, port, List.of(), Optional.empty());
    }

    private static String bare(String typed) {
        String name = StringUtils.strip(typed, "[]");
        if (!NAME.matcher(name).matches() && !InetAddresses.isInetAddress(name)) {
            throw invalidArgument(
                    typed + " is not a host. Write a name or an IP address, with no scheme, port or wildcard.");
        }
        return name;
    }

    /** Whether only this machine can connect. */
    public boolean isLoopback() {
        return resolved().isLoopbackAddress();
    }

    InetAddress resolved() {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new WeftException(
                    ErrorCode.INVALID_ARGUMENT, "Cannot listen on " + host + ": no such host is known.", e);
        }
    }

    /** The address of the first page, once the port is known. */
    public URI root(int boundPort) {
        String name = names.stream().findFirst().orElse(resolved().isAnyLocalAddress() ? LOOPBACK : host);
        return URI.create((tls.isPresent() ? "https://" : "http://") + HostAndPort.fromParts(name, boundPort) + "/");
    }

    /**
     * Whether a request may call the server by this name. Any other that leads here may be a web site's own, pointed at
     * this machine to read the answers.
     *
     * @param reached the address on which the request came in
     */
    boolean answersTo(String name, String reached) {
        return Stream.concat(names.stream(), Stream.of(host, bare(reached), LOOPBACK, "localhost", "::1"))
                .map(Address::canonical)
                .anyMatch(canonical(StringUtils.strip(name, "[]"))::equalsIgnoreCase);
    }

    private static String canonical(String name) {
        String unscoped = StringUtils.substringBefore(name, "%");
        return InetAddresses.isInetAddress(unscoped)
                ? InetAddresses.toAddrString(InetAddresses.forString(unscoped))
                : name;
    }
}
