"""The dive pack has the generic pages."""

from lorewright_site.site import PackPages

PAGES = PackPages()
