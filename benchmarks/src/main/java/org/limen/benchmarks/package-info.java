/** Timings through the Java API, which benchmarks/run starts with the distribution on the class path. */
@NullMarked
package org.limen.benchmarks;

import org.jspecify.annotations.NullMarked;
