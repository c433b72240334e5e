package nativemem.view;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function or a stack with its size.
 *
 * @param path one function, or a stack from its leaf outwards; empty in a row that sums others
 * @param baselineBytes null outside a comparison
 * @param share of the table's whole, from 0 to 1
 */
public record Row(List<Step> path, Size size, @Nullable Long baselineBytes, double share) {}
