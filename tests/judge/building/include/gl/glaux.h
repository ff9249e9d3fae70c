/* Stands in for a header that old tutorials include, and seldom use. It has none of its calls. */
