"""Telling classes apart: logistic regression and the support vector machine."""
