/** Tests on files that the first release wrote. Those files name these classes, so the package must keep its name. */
package dev.heddle.internal.replay;
