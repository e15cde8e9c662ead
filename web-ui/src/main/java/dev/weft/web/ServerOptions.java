package dev.weft.web;

import dev.weft.web.call.Limits;
import dev.weft.web.guard.Address;
import dev.weft.web.guard.Tokens;
import java.nio.file.Path;
import java.util.List;

/**
 * Where a server listens, and what it allows.
 *
 * @param roots folders in which a source that is added may lie, beside those that the workspace's settings name
 */
public record ServerOptions(Address address, Tokens tokens, Limits limits, List<Path> roots) {}
