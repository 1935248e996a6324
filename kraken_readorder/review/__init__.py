"""The review desk: a local web application that saves what people decide into their pages."""
