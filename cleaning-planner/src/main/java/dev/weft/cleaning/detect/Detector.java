package dev.weft.cleaning.detect;

import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Looks for one kind of error. Its verdict on a row depends on the row's values alone, so equal rows fare alike. */
public interface Detector {
    /** Plans that end in a {@link Finding}; none if the table shows no sign of this error. A cell may come twice. */
    List<RelNode> detect(Subject table);
}
