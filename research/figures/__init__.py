"""Figures across documents: series by subject, measure, period and unit."""
