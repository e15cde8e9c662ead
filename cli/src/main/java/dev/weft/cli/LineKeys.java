package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Optional;

/** Choices from a pipe, one a line: a key, or the key for typing, a space and the value. */
final class LineKeys implements Keystrokes {
    private final BufferedReader lines;
    private String value = "";

    LineKeys(InputStream in) {
        this.lines = new BufferedReader(new InputStreamReader(in, UTF_8.newDecoder()));
    }

    @Override
    public boolean isPerson() {
        return false;
    }

    @Override
    public void cancelOnInterrupt(Cancellation cancellation) {}

    @Override
    public Optional<String> key(Cancellation cancellation) {
        try {
            String line = lines.readLine();
            boolean hasValue = line != null && line.startsWith(TYPE + " ");
            value = line != null && hasValue ? line.substring(2) : "";
            return hasValue ? Optional.of(TYPE) : Optional.ofNullable(line).map(String::strip);
        } catch (IOException e) {
            throw new WeftException(ErrorCode.INVALID_ARGUMENT, "Cannot read standard input as UTF-8 text.", e);
        }
    }

    @Override
    public Optional<String> value() {
        return Optional.of(value).filter(text -> !text.isBlank());
    }

    @Override
    public void close() {}
}
