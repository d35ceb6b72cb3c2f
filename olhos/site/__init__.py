"""Every page of a site, in every view, held to drift, audit, page health and expectations."""

from olhos.site.config import read_config
from olhos.site.judging import Judge
from olhos.site.result import SiteResult, SiteScreen
from olhos.site.site import Site

__all__ = ["Judge", "Site", "SiteResult", "SiteScreen", "read_config"]
