package dev.weft.web;

import dev.weft.web.call.Limits;
import dev.weft.web.guard.AccessTokens;
import dev.weft.web.guard.Address;
import java.nio.file.Path;
import java.util.List;

/**
 * Where a server listens, and what it allows.
 *
 * @param roots folders in which a source that is added may lie, beside those that the workspace's settings name
 */
public record ServerOptions(Address address, AccessTokens tokens, Limits limits, List<Path> roots) {}
