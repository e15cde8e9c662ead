package dev.weft.adapters.source;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** Reads what follows the {@code ?} of a location. Only listed parameters pass, as a driver's others may load classes or write files. */
public final class UrlParameters {
    private UrlParameters() {}

    /**
     * The decoded values, by the names of their settings.
     *
     * @param settings the setting for each parameter. The map's order says which spellings are the same.
     * @param url names the URL at the start of a message
     */
    public static Map<String, String> read(String query, SortedMap<String, String> settings, String url) {
        Map<String, String> values = new HashMap<>();
        for (String parameter : Splitter.on('&').omitEmptyStrings().split(query)) {
            List<String> pair = Splitter.on('=').limit(2).splitToList(parameter);
            String setting = settings.get(pair.get(0));
            if (setting == null || pair.size() < 2) {
                throw invalidArgument(url + " has the parameter " + pair.get(0) + ". Weft takes "
                        + String.join(", ", settings.keySet()) + ", each with a value.");
            }
            values.put(setting, SourceConfig.decoded(pair.get(1)));
        }
        return values;
    }
}
